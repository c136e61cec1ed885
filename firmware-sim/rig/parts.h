// What is wired to the Uno's pins, as in the diagrams of docs/firmware.md.
#pragma once

#include <sim_avr.h>
#include <stddef.h>

struct parts {
  const char *name;
  size_t sensors;
  void (*connect)(avr_t *uno);
  // A digit for each sensor. In the tray 1 is dark, and on the board it is a peg.
  void (*sense)(const char *digits);
  char at_start;
};

extern const struct parts TRAY, BOARD;

// A digit for each of the board's lights.
const char *lights(void);
