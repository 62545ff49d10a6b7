# Owners' files
