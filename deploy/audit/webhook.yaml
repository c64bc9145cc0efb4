# Where kube-apiserver sends audit entries, for --audit-webhook-config-file.
apiVersion: v1
kind: Config
current-context: headroom
contexts:
  - name: headroom
    context: {cluster: headroom, user: api-server}
clusters:
  - name: headroom
    cluster:
      # The Service's cluster IP. It must be https: over http the token is not sent.
      server: https://10.96.0.42:8642/audit
      # The certificate that signed Headroom's, beside this file.
      certificate-authority: headroom-ca.crt
users:
  - name: api-server
    user:
      # The ingest token, beside this file.
      tokenFile: headroom-ingest-token
