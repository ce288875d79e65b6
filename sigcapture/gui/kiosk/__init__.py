"""The kiosk's screens: the signer's, and the operator's behind the passphrase."""
