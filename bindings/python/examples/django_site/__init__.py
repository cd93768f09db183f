"""A Django app that takes uploads by a form and by REST framework, and serves them.

Add it to INSTALLED_APPS, include its `urls`, and run `makemigrations django_site`.
"""
