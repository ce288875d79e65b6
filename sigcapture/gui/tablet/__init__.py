"""The Tablet page: device profiles, live readout, health and calibration."""
