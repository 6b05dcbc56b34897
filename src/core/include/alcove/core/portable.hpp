#pragma once

// The functions whose last bit differs between C libraries, and between processors under one library. These give the
// same bits everywhere, so the simulation uses no others. Angles are in radians.

namespace alcove::portable {

double sin(double x);
double cos(double x);
double tan(double x);
double asin(double x);
double acos(double x);
double atan2(double y, double x);
double sinh(double x);
double cosh(double x);
double tanh(double x);
double exp(double x);
double log(double x);
double log2(double x);
double log10(double x);
double pow(double base, double exponent);
double hypot(double x, double y);

}  // namespace alcove::portable
