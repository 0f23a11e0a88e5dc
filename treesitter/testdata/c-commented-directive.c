int before;
/*
#define TWO 1 /* ends here */ int inside;

// @ref LLP 1: want(function after)
void after(void) {}
