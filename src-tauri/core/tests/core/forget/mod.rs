//! Forget removes what the person meant, all of it, and nothing else.

mod credentials;
