"""Running a rehearsal's fights, in other processes."""
