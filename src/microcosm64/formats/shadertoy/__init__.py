"""Reading Shadertoys, from the site's JSON or from a folder, with their media."""
