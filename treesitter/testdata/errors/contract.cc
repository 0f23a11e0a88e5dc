struct Stack {
  // @ref LLP 1: want(statement Stack)
  int h(int a) pre(a > 0);
  // @ref LLP 1: want(field Stack.size)
  int size;
};
