# Forget
