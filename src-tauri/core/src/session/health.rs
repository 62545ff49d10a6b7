//! Checking a home's health.
