"""From pen samples to a Signature: the recorder, device profiles, calibration and health."""
