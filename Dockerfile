FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/topboard && /opt/topboard/bin/pip install --no-cache-dir -c constraints.txt ".[analysis]"

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home topboard && install -d -o topboard -m 700 /data
COPY --from=build /opt/topboard /opt/topboard
ENV PATH=/opt/topboard/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
EXPOSE 8080
ENTRYPOINT ["topboard"]
CMD ["serve", "--data", "/data"]
