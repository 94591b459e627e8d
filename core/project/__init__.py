"""What a link or a project file holds, and the files that a run is saved as."""
