"""`kartentisch backup`: a copy of all tables."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from kartentisch.cli.errors import UserError, users_file
from kartentisch.storage.copying import back_up
from kartentisch.storage.database import UnusableDatabase, database_url


def backup(
    file: Path,
    /,
    *,
    database: Annotated[str | None, Parameter(env_var="KARTENTISCH_DATABASE")] = None,
) -> None:
    """Copy the database, even while it is in use.

    Parameters
    ----------
    file
        The copy, a SQLite file that `serve --database` can open. It replaces only a backup.
    database
        The database to copy, as for `serve`.
    """
    try:
        with users_file(file, "write"):
            count = back_up(database_url(database), file)
    except UnusableDatabase as error:
        raise UserError(error) from None
    print(f"Copied {count} {'table' if count == 1 else 'tables'} to {file}.")
