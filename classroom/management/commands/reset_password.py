from typing import Any

from allauth.mfa.models import Authenticator
from django.core.management.base import BaseCommand, CommandError, CommandParser

from classroom.models import User
from games.visitors.codes import new_code


class Command(BaseCommand):
    help = "Gives an adult a new random password, prints it, and signs them out everywhere."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")
        parser.add_argument("--two-step", action="store_true", help="Also turn off their two-step sign-in.")

    def handle(self, *args: Any, email: str, two_step: bool, **options: Any) -> None:
        user = User.objects.filter(email__iexact=email.strip()).first()
        if user is None:
            raise CommandError(f"No account has the address {email}.")
        password = "-".join(new_code(4) for _ in range(4)).lower()
        user.set_password(password)
        user.save(update_fields=["password"])
        if two_step:
            Authenticator.objects.filter(user=user).delete()
        self.stdout.write(f"The new password for {user.email}, which they can change under Account:")
        self.stdout.write(password)
