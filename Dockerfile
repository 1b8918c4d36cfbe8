# After bin/package:
#   docker build -t footfall -f Dockerfile target
#   docker run --rm --user "$(id -u)" -v "$PWD:/data" footfall analyze --input=feed --output=tables
FROM eclipse-temurin:25-jre
ADD footfall-*.tar.gz /opt/
# The first run also writes the class archive that shortens every start.
RUN ln -s /opt/footfall-*/bin/footfall /usr/local/bin/footfall && footfall --version
USER 1000
WORKDIR /data
ENTRYPOINT ["footfall"]
