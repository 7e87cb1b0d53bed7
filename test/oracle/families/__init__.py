"""One module for each family. Importing a module registers its functions."""
