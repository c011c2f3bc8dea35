"""A stock Django project with its admin, kept in the current folder.

serve PASSWORD   creates and seeds the project, then prints its address and serves it
dump             prints every table as JSON
email ID EMAIL   changes a user's address
"""
import json
import os
import sqlite3
import subprocess
import sys

USERS = 250
CONTRACTORS = 10


def seed(password):
    from django.contrib.auth.models import Group, Permission, User

    User.objects.create_superuser('admin', 'admin@example.test', password)
    support, finance, contractors = (Group.objects.create(name=name) for name in ['support', 'finance', 'contractors'])
    permission = Permission.objects.get(codename='view_user')
    hashed = User.objects.get().password
    for number in range(1, USERS + 1):
        name = f'user{number:03}'
        user = User.objects.create(
            username=name,
            email=f'{name}@example.test',
            first_name=f'First{number}',
            last_name=f'Last{number}',
            password=hashed,
            # The form drops microseconds, so saving it would otherwise change this column.
            date_joined='2024-01-02T03:04:05Z',
        )
        is_contractor = number % (USERS // CONTRACTORS) == 0
        user.groups.add(contractors if is_contractor else support if number % 2 else finance)
        user.user_permissions.add(permission)


def serve(password):
    subprocess.run([sys.executable, '-m', 'django', 'startproject', 'project', '.'], check=True)
    sys.path.insert(0, os.getcwd())
    os.environ['DJANGO_SETTINGS_MODULE'] = 'project.settings'
    # Django's modules can be imported only once the project's settings are in place.
    from project.wsgi import application
    from django.contrib.staticfiles.handlers import StaticFilesHandler
    from django.core.management import call_command
    from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
    from django.db import transaction

    call_command('migrate', verbosity=0)
    with transaction.atomic():
        seed(password)
    # The server of `runserver`, which cannot tell which free port it got.
    server = ThreadedWSGIServer(('127.0.0.1', 0), WSGIRequestHandler)
    server.set_app(StaticFilesHandler(application))
    print(f'http://127.0.0.1:{server.server_port}', flush=True)
    server.serve_forever()


def dump():
    database = sqlite3.connect('db.sqlite3')
    database.row_factory = sqlite3.Row
    tables = [row['name'] for row in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    print(json.dumps({name: [dict(row) for row in database.execute(f'SELECT * FROM {name}')] for name in tables}))


def email(user_id, address):
    with sqlite3.connect('db.sqlite3') as database:
        database.execute('UPDATE auth_user SET email = ? WHERE id = ?', (address, user_id))


{'serve': serve, 'dump': dump, 'email': email}[sys.argv[1]](*sys.argv[2:])
