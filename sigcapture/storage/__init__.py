"""HDF5 files that are replaced whole and never modified, and the folder that a study is."""
