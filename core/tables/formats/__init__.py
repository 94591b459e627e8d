"""Each kind of file, as a `RawTable` of rows."""
