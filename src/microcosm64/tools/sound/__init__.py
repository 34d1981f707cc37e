"""Music from files, and the sound device off Linux."""
