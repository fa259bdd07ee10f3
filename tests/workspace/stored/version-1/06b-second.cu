// A second try.
