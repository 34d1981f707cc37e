"""Files, folders and bundled names, each as a `Source` that loads into a show."""
