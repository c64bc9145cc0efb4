# What Headroom needs of an audit log, for kube-apiserver's --audit-policy-file.
# The first matching rule wins: to extend a policy of your own, put these rules ahead of its rules.
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
omitManagedFields: true
rules:
  # A node's report says when a pod stops counting; the whole pod in reply would add nothing.
  - level: Request
    verbs: [update, patch]
    resources:
      - group: ""
        resources: [pods/status, resourcequotas/status]

  # The request has what was asked for; only the response has a generated name and the defaults.
  - level: RequestResponse
    verbs: [create, update, patch, delete, deletecollection]
    resources:
      - group: ""
        resources:
          - limitranges
          - namespaces
          - persistentvolumeclaims
          - pods
          - pods/eviction
          - pods/resize
          - replicationcontrollers
          - replicationcontrollers/scale
          - resourcequotas
          - services
      - group: apps
        resources:
          - daemonsets
          - deployments
          - deployments/scale
          - replicasets
          - replicasets/scale
          - statefulsets
          - statefulsets/scale
      - group: batch
        resources: [cronjobs, jobs]

  # Denials by object count. Metadata has the message, and never the content.
  - level: Metadata
    verbs: [create]
    resources:
      - group: ""
        resources: [configmaps, secrets]

  # A heartbeat every few seconds, which tells a quiet cluster from a broken audit source.
  - level: Metadata
    verbs: [update]
    namespaces: [kube-system]
    resources:
      - group: coordination.k8s.io
        resources: [leases]
        resourceNames: [kube-controller-manager]
