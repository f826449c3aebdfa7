apiVersion: v2
name: hawser
description: A fleet of Hawser rope servers under Agones
type: application
version: 0.1.0
appVersion: 0.1.0
