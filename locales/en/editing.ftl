# Editing
