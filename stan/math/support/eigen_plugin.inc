// Members of every dense Eigen type, for users' C++. clients/eigen_members.hpp defines them.
auto val() const { return gemel::EigenMembers<Derived>::val(derived()); }
auto val_op() const { return val(); }
auto adj() const { return gemel::EigenMembers<Derived>::adj(derived()); }
auto adj_op() const { return adj().eval(); }
