use_default_settings: true
search:
  formats: [html, json]
server:
  limiter: false # Only the fleet can reach it, and the limiter allows four JSON requests an hour.
