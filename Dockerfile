# This file and compose.yaml have not been built or run: see docs/reference/deployment.md.
FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt /source \
    && useradd --create-home dittograph \
    && install -d -o dittograph -m 700 /home/dittograph/.cache

USER dittograph
WORKDIR /home/dittograph
EXPOSE 8000
CMD ["dittograph", "serve", "--host", "0.0.0.0"]
