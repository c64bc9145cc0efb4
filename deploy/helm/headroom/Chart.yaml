apiVersion: v2
name: headroom
description: History, explanations and what-ifs for Kubernetes ResourceQuotas and LimitRanges.
type: application
version: 0.1.0
appVersion: 0.1.0
