"""Django's own sessions and sign-in, with the two look-ups that every request makes done in plain SQL."""

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session

from accounts.models import User
from accounts.rows import row


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        if not (session := row(Session, "session_key = %s AND expire_date > now()", self.session_key)):
            self._session_key = None
        return session


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return row(User, "id = %s AND is_active", user_id)
