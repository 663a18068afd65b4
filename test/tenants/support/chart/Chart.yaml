apiVersion: v2
name: vcluster
description: A stand-in for tests, with the objects, names and value paths of vCluster's chart. Its images do not exist.
version: 0.35.2
