FROM python:3.11-slim AS build
RUN python -m venv /opt/entrawl
COPY . /source
RUN /opt/entrawl/bin/pip install --no-cache-dir --constraint /source/requirements.lock /source

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home entrawl && install -d -o entrawl -g entrawl -m 700 /data
COPY --from=build /opt/entrawl /opt/entrawl
ENV PATH=/opt/entrawl/bin:$PATH ENTRAWL_HOME=/data
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["entrawl"]
CMD ["work"]
