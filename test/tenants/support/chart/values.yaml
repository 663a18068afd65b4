controlPlane:
  distro: { k8s: { image: { tag: v1.36.0 } } }
  proxy: { extraSANs: [] }
  statefulSet:
    highAvailability: { replicas: 1 }
    persistence: { volumeClaim: { enabled: true, size: 5Gi } }
    resources:
      requests: { cpu: 200m, memory: 256Mi }
      limits: { memory: 4Gi }
exportKubeConfig: { server: 'https://localhost:8443' }
sync: {}
telemetry: { enabled: true }
