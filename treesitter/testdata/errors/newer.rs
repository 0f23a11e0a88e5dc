use std::ffi::c_int;

unsafe extern "C" {
    // @ref LLP 1: want(function abs)
    pub safe fn abs(value: c_int) -> c_int;
}

// @ref LLP 1: want(function after)
fn after() {}
