"""`make signatures`: builds calls from stanc's table, and compares them with Stan Math."""
