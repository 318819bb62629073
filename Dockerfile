FROM python:3.13-slim

COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
RUN pip install --no-cache-dir /source \
    && useradd --system --create-home dreamtable \
    && install -d -o dreamtable -m 700 /data

USER dreamtable
ENV DREAMTABLE_DATA=/data DREAMTABLE_HOST=0.0.0.0
VOLUME /data
EXPOSE 8765
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8765/healthz')"]
ENTRYPOINT ["dreamtable"]
CMD ["serve"]
