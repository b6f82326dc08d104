"""The experiments of this course: one file each, named as its recording is."""
