"""Files: the TOML format, saving, verifying, importing and exporting."""
