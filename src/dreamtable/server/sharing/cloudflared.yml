# Stands in for the host's own config.yml, whose rules would send visitors to other services.
no-autoupdate: true
