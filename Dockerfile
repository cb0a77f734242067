FROM python:3.13-slim AS build
RUN python -m venv /opt/workbench
# The pins come first, so that a change of the code does not install them again.
COPY requirements.txt /source/
RUN /opt/workbench/bin/pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN /opt/workbench/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home workbench && install -d -o workbench -m 700 /data
COPY --from=build /opt/workbench /opt/workbench
ENV PATH=/opt/workbench/bin:$PATH WORKBENCH_DATA=/data
USER 10001
WORKDIR /data
EXPOSE 8000
CMD ["mlf-workbench", "serve"]
