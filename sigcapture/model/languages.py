"""The languages that signers can be addressed in, each in its own words."""

LANGUAGES = {"en": "English", "es": "Español", "tr": "Türkçe"}
