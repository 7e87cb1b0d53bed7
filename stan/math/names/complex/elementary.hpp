// The elementary functions of a complex argument. Values, and so branch cuts, are those of
// std::complex<double>.
#pragma once

#include <stan/math/names/complex/parts.hpp>

#include <numbers>

namespace gemel::cx {

struct Sin;
struct Sinh;
struct Sqrt;

template <Complex Z>
Z inverse_square(const Z& z) {
  const Z inverse = 1.0 / z;
  return inverse * inverse;
}

// The root of the product would cancel near a branch point, and lose the side of a cut.
template <Complex Z>
Z inverse_roots(const Z& a, const Z& b) {
  return 1.0 / holomorphic<Sqrt>(a) / holomorphic<Sqrt>(b);
}

struct Exp {
  static auto value(const auto& z) { return std::exp(z); }
  template <std::size_t, class Z>
  static Z slope(const Z& w, const Z&) {
    return w;
  }
};

struct Log {
  static auto value(const auto& z) { return std::log(z); }
  template <std::size_t, class Z>
  static Z slope(const Z&, const Z& z) {
    return 1.0 / z;
  }
};

struct Log10 {
  static auto value(const auto& z) { return std::log10(z); }
  template <std::size_t, class Z>
  static Z slope(const Z&, const Z& z) {
    return std::numbers::log10e / z;
  }
};

// As for a real root, the slope at 0 is taken as 0.
struct Sqrt {
  static auto value(const auto& z) { return std::sqrt(z); }
  template <std::size_t, class Z>
  static Z slope(const Z& w, const Z&) {
    return plain_complex(w) == 0.0 ? Z(0.0, 0.0) : 0.5 / w;
  }
};

struct Cos {
  static auto value(const auto& z) { return std::cos(z); }
  template <std::size_t, class Z>
  static Z slope(const Z&, const Z& z) {
    return -holomorphic<Sin>(z);
  }
};

struct Sin {
  static auto value(const auto& z) { return std::sin(z); }
  template <std::size_t, class Z>
  static Z slope(const Z&, const Z& z) {
    return holomorphic<Cos>(z);
  }
};

struct Tan {
  static auto value(const auto& z) { return std::tan(z); }
  template <std::size_t, class Z>
  static Z slope(const Z&, const Z& z) {
    return inverse_square(holomorphic<Cos>(z));
  }
};

struct Cosh {
  static auto value(const auto& z) { return std::cosh(z); }
  template <std::size_t, class Z>
  static Z slope(const Z&, const Z& z) {
    return holomorphic<Sinh>(z);
  }
};

struct Sinh {
  static auto value(const auto& z) { return std::sinh(z); }
  template <std::size_t, class Z>
  static Z slope(const Z&, const Z& z) {
    return holomorphic<Cosh>(z);
  }
};

struct Tanh {
  static auto value(const auto& z) { return std::tanh(z); }
  template <std::size_t, class Z>
  static Z slope(const Z&, const Z& z) {
    return inverse_square(holomorphic<Cosh>(z));
  }
};

struct Asin {
  static auto value(const auto& z) { return std::asin(z); }
  template <std::size_t, class Z>
  static Z slope(const Z&, const Z& z) {
    return inverse_roots(-z + 1.0, z + 1.0);
  }
};

struct Acos {
  static auto value(const auto& z) { return std::acos(z); }
  template <std::size_t, class Z>
  static Z slope(const Z& w, const Z& z) {
    return -Asin::slope<0>(w, z);
  }
};

struct Asinh {
  static auto value(const auto& z) { return std::asinh(z); }
  template <std::size_t, class Z>
  static Z slope(const Z& w, const Z& z) {
    return Asin::slope<0>(w, quarter_turn(z));
  }
};

struct Acosh {
  static auto value(const auto& z) { return std::acosh(z); }
  template <std::size_t, class Z>
  static Z slope(const Z&, const Z& z) {
    return inverse_roots(z - 1.0, z + 1.0);
  }
};

struct Atanh {
  static auto value(const auto& z) { return std::atanh(z); }
  template <std::size_t, class Z>
  static Z slope(const Z&, const Z& z) {
    return 1.0 / (-z + 1.0) / (z + 1.0);
  }
};

struct Atan {
  static auto value(const auto& z) { return std::atan(z); }
  template <std::size_t, class Z>
  static Z slope(const Z& w, const Z& z) {
    return Atanh::slope<0>(w, quarter_turn(z));
  }
};

struct Pow {
  static std::complex<double> value(const auto& z, const auto& power) {
    return plain_complex(power) == 0.0 ? 1.0 : std::complex<double>(std::pow(peel<0>(z), power));
  }

  template <std::size_t i, class W>
  static W slope(const W& w, const auto& z, const auto& power) {
    const W base(z);
    const bool at_zero = plain_complex(z) == 0.0;
    if constexpr (i == 0) {
      if (at_zero && plain_complex(power) == 0.0) {
        return {0.0, 0.0};
      }
      return holomorphic<Pow>(base, power - 1.0) * power;
    } else {
      return at_zero ? W(0.0, 0.0) : w * holomorphic<Log>(base);
    }
  }
};

}  // namespace gemel::cx

namespace stan::math {

auto exp(const gemel::Complex auto& z) { return gemel::cx::holomorphic<gemel::cx::Exp>(z); }

auto log(const gemel::Complex auto& z) { return gemel::cx::holomorphic<gemel::cx::Log>(z); }

auto log10(const gemel::Complex auto& z) { return gemel::cx::holomorphic<gemel::cx::Log10>(z); }

auto sqrt(const gemel::Complex auto& z) { return gemel::cx::holomorphic<gemel::cx::Sqrt>(z); }

auto cos(const gemel::Complex auto& z) { return gemel::cx::holomorphic<gemel::cx::Cos>(z); }

auto sin(const gemel::Complex auto& z) { return gemel::cx::holomorphic<gemel::cx::Sin>(z); }

auto tan(const gemel::Complex auto& z) { return gemel::cx::holomorphic<gemel::cx::Tan>(z); }

auto cosh(const gemel::Complex auto& z) { return gemel::cx::holomorphic<gemel::cx::Cosh>(z); }

auto sinh(const gemel::Complex auto& z) { return gemel::cx::holomorphic<gemel::cx::Sinh>(z); }

auto tanh(const gemel::Complex auto& z) { return gemel::cx::holomorphic<gemel::cx::Tanh>(z); }

auto asin(const gemel::Complex auto& z) { return gemel::cx::holomorphic<gemel::cx::Asin>(z); }

auto acos(const gemel::Complex auto& z) { return gemel::cx::holomorphic<gemel::cx::Acos>(z); }

auto asinh(const gemel::Complex auto& z) { return gemel::cx::holomorphic<gemel::cx::Asinh>(z); }

auto acosh(const gemel::Complex auto& z) { return gemel::cx::holomorphic<gemel::cx::Acosh>(z); }

auto atanh(const gemel::Complex auto& z) { return gemel::cx::holomorphic<gemel::cx::Atanh>(z); }

auto atan(const gemel::Complex auto& z) { return gemel::cx::holomorphic<gemel::cx::Atan>(z); }

template <class X, class Y>
  requires gemel::SomeComplex<X, Y>
auto pow(const X& x, const Y& y) {
  return gemel::cx::map(
      "pow", [](const auto&... z) { return gemel::cx::holomorphic<gemel::cx::Pow>(z...); }, x, y);
}

}  // namespace stan::math
