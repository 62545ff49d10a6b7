super::calls! {}
