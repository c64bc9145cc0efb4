# Three replicas fit, but a rolling update needs room for a fourth.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
  namespace: team-0
spec:
  hard:
    requests.cpu: "2"
---
apiVersion: v1
kind: LimitRange
metadata:
  name: defaults
  namespace: team-0
spec:
  limits:
    - type: Container
      defaultRequest:
        cpu: 100m
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: team-0
spec:
  replicas: 3
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: example.com/web:1
          resources:
            requests:
              cpu: 500m
        - name: proxy
          image: example.com/proxy:1
