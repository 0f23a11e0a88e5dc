export module geometry;
// @ref LLP 1: want(statement)
import std;

// @ref LLP 1: want(module geometry)
export namespace geometry {
  // @ref LLP 1: want(type geometry.Box)
  export template <class T> class Box {
    // @ref LLP 1: want(field geometry.Box.side)
    T side;
  };
}

// @ref LLP 1: want(function area)
GEOMETRY_EXPORT GEOMETRY_PURE
double area(double side);

// @ref LLP 1: want(statement)
GEOMETRY_BEGIN_DECLS
int count;

// @ref LLP 1: want(type OnDraw)
typedef void (APIENTRYP OnDraw) (int count);

// @ref LLP 1: want(variable chosen)
int geometry::Box<int>::*chosen = &geometry::Box<int>::side;

// @ref LLP 1: want(type Getter)
typedef int (Shape::*Getter)(int);

struct Binding {
  // @ref LLP 1: want(field Binding.member)
  int Shape::*member;
  // @ref LLP 1: want(field Binding.method)
  void (Shape::*method)();
};

// @ref LLP 1: want(function pick)
int Shape::*pick();
