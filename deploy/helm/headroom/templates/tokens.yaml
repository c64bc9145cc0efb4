{{- if not .Values.tokens.existingSecret -}}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace (include "headroom.name" .)).data | default dict -}}
apiVersion: v1
kind: Secret
metadata:
  {{- include "headroom.metadata" . | nindent 2 }}
data:
  {{- range list "read" "ingest" "peer" }}
  {{ . }}: {{ get $kept . | default (randAlphaNum 40 | b64enc) | quote }}
  {{- end }}
{{- end }}
