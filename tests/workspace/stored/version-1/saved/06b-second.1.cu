// A first try.
