//! Every edit starts from the version that the person saw.
