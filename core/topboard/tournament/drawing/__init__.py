"""Where seating comes from: a movement, a Monrad or a knockout. The algorithms are in `movements` and `draws`."""
