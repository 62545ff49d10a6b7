//! Connected agents get what we say they get.
