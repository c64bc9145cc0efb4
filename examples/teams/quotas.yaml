# Proposed: far less than the 40 CPUs that each team had while audit.jsonl.gz was recorded.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
  namespace: team-0
spec:
  hard:
    requests.cpu: "6"
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
  namespace: team-1
spec:
  hard:
    requests.cpu: "3"
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
  namespace: team-3
spec:
  hard:
    requests.cpu: "5"
