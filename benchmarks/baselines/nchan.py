"""nginx with nchan, as Debian packages them. Whatever is posted to /publish goes to the sockets on /viewer."""

import os
import shutil
import sys
from pathlib import Path

CONFIG = """
load_module /usr/lib/nginx/modules/ngx_nchan_module.so;
daemon off;
worker_processes 1;
worker_rlimit_nofile 16000;
pid nginx.pid;
events { worker_connections 15000; }
http {
  access_log off;
  client_body_temp_path body;
  proxy_temp_path proxy;
  fastcgi_temp_path fastcgi;
  uwsgi_temp_path uwsgi;
  scgi_temp_path scgi;
  server {
    listen 127.0.0.1:PORT backlog=4096;
    location = /healthz { return 200; }
    location = /viewer { nchan_subscriber websocket; nchan_channel_id page; nchan_subscriber_first_message newest; }
    location = /publish { nchan_publisher; nchan_channel_id page; nchan_message_buffer_length 1; }
  }
}
"""

if __name__ == "__main__":
    port, folder = sys.argv[1:]
    Path(folder, "nginx.conf").write_text(CONFIG.replace("PORT", port))
    nginx = shutil.which("nginx") or "/usr/sbin/nginx"
    os.execv(nginx, [nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
