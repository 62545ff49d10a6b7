# Review
