# For a test server on loopback only: its admin's key stands here.
galaxy:
  admin_users: planemo@galaxyproject.org
  bootstrap_admin_api_key: ontosift-test-key
  id_secret: ontosift-test-secret
  galaxy_infrastructure_url: http://127.0.0.1:@PORT@
  log_level: INFO

  data_dir: "@STATE@/data"
  managed_config_dir: "@STATE@/config"
  tool_config_file: "@STATE@/tool_conf.xml"
  tool_data_table_config_path: "@STATE@/tool_data_table_conf.xml"
  data_manager_config_file: "@ROOT@/galaxy/data_manager_conf.xml"
  tool_data_path: "@STATE@/tool-data"
  watch_tools: auto

  # Nothing is fetched.
  tool_sheds_config_file: "@STATE@/no_tool_sheds.xml"
  dependency_resolvers: []
  conda_auto_init: false
  involucro_auto_init: false
  enable_mulled_containers: false
  enable_old_display_applications: false
  tool_training_recommendations: false

  # A resident worker saves starting Galaxy's Python for every upload and output.
  enable_celery_tasks: true
  metadata_strategy: directory_celery

  job_config:
    runners:
      local:
        load: galaxy.jobs.runners.local:LocalJobRunner
        workers: 3
    execution:
      default: plain
      environments:
        plain:
          runner: local
          local_slots: 2
          env:
            - {name: PATH, value: "@STATE@/bin:$PATH"}
        with_plugin:
          runner: local
          env:
            - {name: PATH, value: "@STATE@/bin:$PATH"}
            - {name: PYTHONPATH, value: "@PLUGIN@"}
        # Inside a CI container, root may not keep its privileges.
        apptainer:
          runner: local
          require_container: true
          singularity_enabled: true
          singularity_cmd: "@CACHE@/apptainer/bin/apptainer"
          singularity_run_extra_arguments: --no-privs
          container_override:
            - {type: singularity, shell: /bin/bash, identifier: "@ROOT@/.cache/ontosift.sif"}
          env:
            - {name: PATH, value: "@CACHE@/apptainer/bin:/usr/bin:/bin"}
    tools:
      - {id: ontosift_enrich_in_apptainer, environment: apptainer}
      - {id: ontosift_enrich_with_plugin, environment: with_plugin}
