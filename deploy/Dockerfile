# One image for the hub, the agent and the CLI. Build it from the root of a checkout:
#
#   docker build --file deploy/Dockerfile --tag registry.example.com/allot:0.1.0 .

FROM docker.io/library/node:24-bookworm AS build
USER node
WORKDIR /home/node
COPY --chown=node package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY --chown=node . .
# The tarball decides what ships, and the lock file which versions it runs with.
RUN npm pack --silent && tar -xzf allot-*.tgz && cp package-lock.json .npmrc package/
RUN cd package && npm ci --ignore-scripts --omit=dev

# The tenant controller runs Helm. This is the build that the tests use.
FROM docker.io/mambaorg/micromamba:2 AS helm
RUN micromamba create --yes --prefix /tmp/helm --override-channels --channel conda-forge kubernetes-helm=4.2

FROM docker.io/library/node:24-bookworm-slim
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=helm --chown=0:0 /tmp/helm/bin/helm /usr/local/bin/
COPY --from=build --chown=0:0 /home/node/package /opt/allot
RUN ln -s /opt/allot/dist/apps/cli/main.js /usr/local/bin/allot && install -d -o 1000 -g 1000 /var/lib/allot

# Nothing is written outside /var/lib/allot and /tmp, so the root file system can be read-only.
ENV NODE_ENV=production HOME=/tmp
WORKDIR /var/lib/allot
# A number, so that the kubelet can tell that it is not root.
USER 1000:1000
EXPOSE 8080 8082
ENTRYPOINT ["allot"]
CMD ["--help"]
